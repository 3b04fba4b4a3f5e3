/* The papers that more than one file cites. */
#pragma once

#define DIJKSTRA_PAPER                                                                             \
    "Dijkstra, A note on two problems in connexion with graphs, Numerische Mathematik 1 (1959)"
#define ASTAR_PAPER                                                                                \
    "Hart, Nilsson and Raphael, A formal basis for the heuristic determination of minimum cost "   \
    "paths, IEEE Transactions on Systems Science and Cybernetics 4(2) (1968)"
