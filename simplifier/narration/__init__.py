"""From the facts of a snapshot to sentences that know their facts."""
