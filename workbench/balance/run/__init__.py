"""Playing many games on threads, processes or a cluster, and adding up what comes back."""
