"""The second screen: the editor of the bar's lines."""
