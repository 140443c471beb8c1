"""What every cog shares: taking a request in, and sending the answer out."""
