# The tests of stand-ins again, which `run` starts without a depth pre-pass, as on a phone.
extends "stand_in_test.gd"
