# The readers follow.
