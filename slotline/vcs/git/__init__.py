"""A git repository: found and read from its files, and asked through git only if need be."""
