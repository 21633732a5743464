"""One budget of memory for the whole process, and the queues for it and for the processor."""
