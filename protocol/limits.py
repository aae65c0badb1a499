"""The numbers that both sides agree on."""

VERSION = 2
DEFAULT_PORT = 50_000

MAX_MESSAGE_BYTES = 16 * 2**20
MAX_PAYLOAD_BYTES = MAX_MESSAGE_BYTES - 1024  # leaves room for the fields around it
MAX_CHUNK_TRIALS = 10_000
MAX_FLAGS = 24  # of a trial
MAX_TEXT_LENGTH = 20_000
MAX_OPTIONS = 64
MAX_WORKERS = 1024

PULSE_SECONDS = 2.0  # a server repeats its status this often
SILENCE_SECONDS = 15.0  # and a peer that says nothing for this long is gone

MEMORY_SHARE, LEAST_MEMORY_SHARE = 0.5, 0.001  # of a host's memory, for all its workers together
