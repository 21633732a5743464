"""One budget of memory for the whole process, and the queue for it."""
