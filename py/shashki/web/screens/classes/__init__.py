"""The screens of a class: the trainer's and the pupil's."""
