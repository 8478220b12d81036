"""Reference passages that a model can do without, and those that it would have to learn."""
