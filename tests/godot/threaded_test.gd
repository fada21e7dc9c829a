# The tests of motion again, which `run` starts with a render thread.
extends "motion_test.gd"
