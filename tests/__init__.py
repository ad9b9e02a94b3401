import sys

# Whatever PYTHONDONTWRITEBYTECODE says, and before slotline is imported: doctor warns of an install
# that has no bytecode, and many tests expect no warning.
sys.dont_write_bytecode = False
