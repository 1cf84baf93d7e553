"""Courses of lessons: their files, a learner's tries, and making a lesson by playing it."""
