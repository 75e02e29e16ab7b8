"""What lies over and around a course: markers, instruments, bars, buttons and advice."""
