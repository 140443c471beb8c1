"""Bars written for these tests."""

DENSE = """\
I was sitting in the kitchen with a vision and a mission
Mixing rhythm with precision while my sister did the dishes
Every letter that I scribble is a riddle with a middle
And a little bit of sizzle like the butter on the griddle
Now the landlord keeps on knocking while the radio is rocking
And my pocket has a ticket and a locket for the hocking
So I gather up the chatter and I scatter all the patter
Till the windows start to rattle and the bills no longer matter"""

PLAIN = """\
My uncle drove a bus for almost thirty years of rain
He parked it by the harbor and he never would complain
On Sundays he made pancakes for whoever came around
And told us all the gossip from the other side of town
His jacket had a button that was hanging by a thread
He promised he would fix it but he read a book instead
I found it in the attic when we emptied out the place
And wore it to the station with his smile upon my face"""

THIRD = """\
The ferry leaves at seven and the gulls are out in force
A tourist asks the captain if he ever lost his course
He points toward the island where the lighthouse used to stand
And says the only compass is the blister on his hand
We anchor by the marshes where the herons come to feed
The engine coughs a warning that the crew will never heed
By evening we are drifting with a basket full of bread
And counting all the satellites that travel overhead"""

COUPLET = "I keep my notebook by the light\nAnd fill a page up every night"
LONG_SONG = "\n\n".join([DENSE, PLAIN, THIRD] * 4)
HOSTILE = "@everyone ``` **bold** `tick` <@1> <#2> [x](https://example.com) \x1b[31mred"
