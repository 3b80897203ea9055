"""Serves our triggers' rows in bulk, from one thread of a triggerer.

Each triggerer has a `thread` with a `job` row of its own, and the oldest live one leads. The leader
owns our `rows` in Airflow's database, so that no triggerer runs them. Its `relay` registers them
with triggerd, reads one queue and resumes their tasks.

All lasting state is in Airflow's database or in triggerd, and every write is safe to repeat. So a
new leader starts with an empty memory, and two leaders at once do no harm.
"""
