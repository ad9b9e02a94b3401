"""Why a bar is blank, slow or wrong."""
