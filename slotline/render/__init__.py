"""What a harness runs, several times a second. Every import here is paid for each time."""
