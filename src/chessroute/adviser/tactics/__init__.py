"""What comes before any plan: mates, material to win and threats, with their motifs."""
