"""`/bridge check`: whether games work in this channel, tried on a sample table."""
