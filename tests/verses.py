"""Model-written bars for the tests."""

PLAIN = """I keep a dented kettle on a crooked shelf
And mutter little verses to amuse myself
The neighbours knock a warning when it's after ten
I turn the speaker lower and begin again"""

DENSE = """Palms on the wheel, I'm a criminal mind, subliminal lines, minimal time
Pinnacle climb, I'm a lyrical spine with a cynical rhyme and a miracle shine
Told them I'm colder, the chip on my shoulder a boulder, I'm older, a soldier
Folder of poems I wrote in a Rover while sober in late October"""

PROSE = """The library will be closed on Monday while the heating is repaired.
Books that are due that day can be returned through the slot by the entrance.
We expect normal hours to resume later in the week.
Please contact the front desk if you need anything urgently."""
