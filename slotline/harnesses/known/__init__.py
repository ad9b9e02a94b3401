"""One file for each harness, which declares it. Nothing lists them."""
