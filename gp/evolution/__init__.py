"""The generational loop, and its parts: contests, ranking, generating, selecting and breeding."""
