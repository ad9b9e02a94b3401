"""From a harness's payload to the Context that components see."""
