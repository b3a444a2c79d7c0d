"""Making a pupil's program ready to run."""
