"""A fast stand-in for the cartridge, made by watching it play. It keeps its state in the record of `builtin`."""
