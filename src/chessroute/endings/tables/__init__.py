"""Solved tables: for every placement of some men, how soon White wins.

A table only ever asks whether White wins. For Black's wins the board is turned round and the colours
are swapped. The front door is `store.TableStore`.
"""
