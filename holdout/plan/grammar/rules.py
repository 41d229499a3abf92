"""Every module of rules. Each adds its own on import, and of two equal readings the earlier wins."""

# ruff: noqa: F401, I001
from holdout.plan.grammar import terms
from holdout.plan.grammar import kinds
from holdout.plan.grammar import predicates
from holdout.plan.grammar import actors
from holdout.plan.grammar import bodies
from holdout.plan.grammar import assignments
from holdout.plan.grammar import headers
from holdout.plan.grammar import unknowns
from holdout.plan.grammar import flaws
from holdout.plan.grammar import bad_bodies
from holdout.plan.grammar import requests
from holdout.plan.grammar import follow_ups
from holdout.plan.grammar import curl
from holdout.plan.grammar import resources
from holdout.plan.grammar import things
from holdout.plan.grammar import givens
from holdout.plan.grammar import accounts
from holdout.plan.grammar import statuses
from holdout.plan.grammar import controls
from holdout.plan.grammar import errors
from holdout.plan.grammar import sentences
from holdout.plan.grammar import texts
from holdout.plan.grammar import media
from holdout.plan.grammar import members
from holdout.plan.grammar import lists
from holdout.plan.grammar import orders
from holdout.plan.grammar import readbacks
from holdout.plan.grammar import listings
from holdout.plan.grammar import timing
from holdout.plan.grammar import selectors
from holdout.plan.grammar import pages
