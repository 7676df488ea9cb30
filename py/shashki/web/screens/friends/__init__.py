"""Friends: their page, their invitations, and the link that reconnects one."""
