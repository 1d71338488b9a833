"""The search tree: a hash table of information sets, each with the results of its moves."""

from math import log, sqrt

from simkit.kit import Array, Int64, List, Moves, Record, Stream, below, field
from simkit.kit.context import UNBOUNDED
from simkit.kit.memory import Row, allocate, wipe
from simkit.kit.records import Link

MAX_NODES = 2**18  # past this many, a search goes on but its tree grows no more
MAX_DEPTH = 64
_EDGES_PER_NODE = 16
_SPARE_EDGES = 1024  # a question whose moves do not fit is left to the rollout policy
# Below the root, about one visit in this many leaves a heuristic's advice without a reason.
_STRAYS = 4


class Node(Record):
    key: Int64
    first_edge: int
    edges: int  # 0 in an empty slot
    tried: int
    visits: int


class Edge(Record):
    visits: int
    mean: float  # reward, for whoever moves
    doubt: float  # 1 / sqrt(visits)


class Step(Record):
    node: int
    edge: int
    seat: int


class Tree(Record):
    slots: int  # a power of two, and never more than half full
    room_for_edges: int
    nodes_used: int
    edges_used: int
    is_left: bool  # whether this iteration has gone past the tree
    nodes: Link[Array[Node]] = field(UNBOUNDED)
    edges: Link[Array[Edge]] = field(UNBOUNDED)
    path: List[Step] = field(MAX_DEPTH)


_NODE_SIZE = Node._struct.size


def new_tree(iterations: int) -> Tree:
    tree, nodes = Tree(), min(iterations, MAX_NODES)
    tree.slots = 1 << (2 * nodes - 1).bit_length()
    tree.room_for_edges = nodes * _EDGES_PER_NODE + _SPARE_EDGES
    tree.nodes = allocate(Row(Node._struct, tree.slots))
    tree.edges = allocate(Row(Edge._struct, tree.room_for_edges))
    return tree


def clear_tree(tree: Tree) -> None:
    wipe(tree.nodes, 0, tree.slots * _NODE_SIZE)
    tree.nodes_used = tree.edges_used = 0


def find(tree: Tree, key: int, edges: int) -> int:
    """The slot of this information set, or -1 if there is no room. A new one ends the descent."""
    slot = key & tree.slots - 1
    while tree.nodes[slot].edges != 0:
        if tree.nodes[slot].key == key and tree.nodes[slot].edges == edges:
            return slot
        slot = slot + 1 & tree.slots - 1
    tree.is_left = True
    if 2 * tree.nodes_used == tree.slots or tree.edges_used + edges > tree.room_for_edges:
        return -1
    node = tree.nodes[slot]
    node.key, node.first_edge, node.edges = key, tree.edges_used, edges
    for place in range(node.first_edge, node.first_edge + edges):
        edge = tree.edges[place]
        edge.visits, edge.mean = 0, 0.0
    tree.nodes_used += 1
    tree.edges_used += edges
    return slot


def steer(tree: Tree, slot: int, seat: int, advised: int, exploration: float, stream: Stream) -> int:
    """The place of the move to try, by UCB1. `advised` is that of a heuristic's move, or -1."""
    node = tree.nodes[slot]
    if advised >= 0 and tree.edges[node.first_edge + advised].visits == 0:
        place = advised
    elif node.tried < node.edges and (advised < 0 or node.tried * _STRAYS <= node.visits):
        place = _untried(tree, node, below(stream, node.edges - node.tried))
    else:
        place = _most_promising(tree, node, advised, exploration)
    step = tree.path.add()
    step.node, step.edge, step.seat = slot, node.first_edge + place, seat
    tree.is_left |= len(tree.path) == MAX_DEPTH
    return place


def _untried(tree: Tree, node: Node, number: int) -> int:
    place = 0
    for earlier in range(node.edges):
        number -= tree.edges[node.first_edge + earlier].visits == 0
        place += number >= 0
    return place


def _most_promising(tree: Tree, node: Node, advised: int, exploration: float) -> int:
    reach = exploration * sqrt(log(node.visits))
    # Were every move explored alike, the tree would play worse than the heuristic that it starts from.
    others = reach if advised < 0 else reach / sqrt(_STRAYS * node.edges)
    choice, top = 0, -1.0
    for place in range(node.edges):
        edge = tree.edges[node.first_edge + place]
        value = edge.mean + (reach if place == advised else others) * edge.doubt if edge.visits else -1.0
        choice = place if value > top else choice
        top = max(top, value)
    return choice


def learn(tree: Tree, rewards: Array[float]) -> None:
    for step in tree.path:
        node, edge = tree.nodes[step.node], tree.edges[step.edge]
        node.tried += edge.visits == 0
        node.visits += 1
        edge.visits += 1
        edge.mean += (rewards[step.seat] - edge.mean) / edge.visits
        edge.doubt = 1 / sqrt(edge.visits)


def place_of(moves: Moves, move: int) -> int:
    """Or -1."""
    found = -1
    for place in range(len(moves)):
        found = place if moves[place] == move else found
    return found
