"""Converting other tools' layouts into lines. An importer reads files, and never runs the tool."""
