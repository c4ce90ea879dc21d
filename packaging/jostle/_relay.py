"""Stands in for a driver: see _forks.py. Its arguments are the server's folder, and then those of the driver."""

import os
import signal
import socket
import sys

os.chdir(sys.argv[1])
with socket.socket(socket.AF_UNIX) as server:
    server.connect("socket")
    socket.send_fds(server, [os.fsencode("\0".join(sys.argv[2:]))], [0, 1])
    status = int(server.recv(16) or -signal.SIGKILL)
if status < 0:
    if -status != signal.SIGKILL:
        signal.signal(-status, signal.SIG_DFL)
    signal.raise_signal(-status)
sys.exit(status)
