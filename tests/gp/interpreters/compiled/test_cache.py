"""The kernel cache, in new processes."""

import subprocess
import sys

# NFS's rule for locks is laid over this machine's: shared ones need a file open for reading, and others for writing.
SCRIPT = """
import errno, fcntl, os, sys, numba
from gp.interpreters.compiled.cache import CachedKernel

def flock(file, mode, local=fcntl.flock):
    access = fcntl.fcntl(file, fcntl.F_GETFL) & os.O_ACCMODE
    if (mode & fcntl.LOCK_SH and access == os.O_WRONLY) or (mode & fcntl.LOCK_EX and access == os.O_RDONLY):
        raise OSError(errno.EBADF, "Bad file descriptor")
    local(file, mode)

fcntl.flock = flock
numba.__version__ += sys.argv[1]
from emulator.mspacman.maze import reverse
kernel = CachedKernel(reverse)
print(kernel.is_compiled(), kernel(1))
"""


def test_kernels_load_under_the_locks_of_nfs_and_a_new_numba_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    told = [subprocess.check_output([sys.executable, "-c", SCRIPT, new], text=True) for new in ("", "", ".1")]
    assert told == ["False 3\n", "True 3\n", "False 3\n"]
