"""What reviewers add to history: branches and approvals."""
