"""Solvers that misbehave."""

import os
import time

from parlour.api import Answer


def endless(job):
    time.sleep(600)


def greedy(job):
    hoard = [bytes(2**26) for _ in range(32)]
    return Answer(verdict="unwinnable" if hoard else "unknown")


def boastful(job):
    return Answer(verdict="winnable")


def defeatist(job):
    return Answer(verdict="unwinnable")


def illegal(job):
    return Answer(moves=("no such move",))


def dying(job):
    os._exit(3)


def silent(job):
    return Answer()
