"""What the app decides for a visitor, with no server."""

from parlour.host.limits import Limits
from parlour.host.visitor import Visit, VisitorApp
from parlour.store import files
from parlour.store.paths import Home


def profile_of(registry, **device):
    visit = Visit(None, "192.0.2.1", "guest-0123456789ab", **device)
    return VisitorApp(Home.default(), registry, Limits(), visit).player.profile


def test_a_light_phone_has_the_light_theme_until_its_player_chooses(registry):
    profile_of(registry, light=True).set_prefs(clock=False)
    files.sync_all()
    assert profile_of(registry).prefs.theme == "dark"
    profile = profile_of(registry, light=True)
    assert profile.prefs.theme == "light"
    profile.set_prefs(theme="dark")
    files.sync_all()
    assert profile_of(registry, light=True).prefs.theme == "dark"
