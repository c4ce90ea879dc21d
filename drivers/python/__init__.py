"""The driver for Python. drivers/README.md has its protocol."""
