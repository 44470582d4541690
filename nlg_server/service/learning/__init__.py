"""Learning from feedback: hearing it, the background learner, and what designers can do."""
