"""Speed and memory, measured beside a peer in one run. Not part of the tests."""
