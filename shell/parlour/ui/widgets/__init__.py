"""Parts of screens. They know no dialog, no screen and no app."""
