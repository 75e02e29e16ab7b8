"""Making the plain files of a site. None of this runs in the browser."""
