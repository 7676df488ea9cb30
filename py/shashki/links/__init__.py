"""The codec of versioned, checksummed links, and positions and moves packed for them."""
