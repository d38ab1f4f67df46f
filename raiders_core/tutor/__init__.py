"""The course: lessons, exercises, drills and progress."""
