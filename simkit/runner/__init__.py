"""All execution. A study asks for games or for trained players, and never knows where they run.

What to do:  workload.py checks and holds a study's tasks. playing.py plays them, in the chunks of
             schedule.py. players.py says what each learned player must practise. learners.py finds or trains
             that, and training.py runs the learners.
Where:       executor.py is the interface, and threads.py, processes.py and dask.py are its three forms.
             machines.py chooses among them. jobs.py has the work that they do, and messages.py turns it
             into data for another process.
Saving:      folder.py guards `--out`, checkpoints.py keeps finished games, and rows.py writes Parquet.
"""
