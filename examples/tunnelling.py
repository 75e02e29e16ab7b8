"""How much of the ball tunnels through a thin ridge, against theory."""

import numpy as np

from games.picoputt import Round

HEIGHT, RIDGE = 0.48, 110  # The Tunnelling hole's ridge is this one column of cells.

print("momentum  measured  theory")
with Round("tunnelling", practice=True) as game:
    for strength in (0.4, 0.5, 0.6, 0.7, 0.8):
        game.restart()
        game.press("drag")  # Off.
        game.putt(at=(62, 80.5), momentum=(strength, 0), radius=96)
        # Climbing out of the tee's dip costs a little, so take the momentum from the energy.
        p = np.arccos(1 - game.observe().energy)
        game.advance(turns=round(250 / np.sin(p)))
        measured = game.survival * np.sum(abs(game.psi[:, RIDGE + 1 :]) ** 2)
        theory = 1 / (1 + (HEIGHT / np.sin(p)) ** 2)  # On the grid the speed is sin p.
        print(f"{p:8.3f}  {measured:8.3f}  {theory:6.3f}")
