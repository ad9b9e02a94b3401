"""An import, compared with the real ccstatusline on the same sessions."""
