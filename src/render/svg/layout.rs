//! Where the nodes and labels of a tree go, from left to right. Heights are in rows.
//!
//! Every edge has a row of its own for its label, so no label can meet another.

use crate::explain::Tree;

pub struct Layout {
    /// The row of each node.
    pub nodes: Vec<f64>,
    /// The row of the label of each edge of each node.
    pub labels: Vec<Vec<f64>>,
    pub rows: f64,
}

impl Layout {
    pub fn new(tree: &Tree) -> Layout {
        if tree.shape.merge { Layout::by_level(tree) } else { Layout::by_branch(tree) }
    }

    /// Each line of play ends in its own row, and a position is midway between its moves.
    fn by_branch(tree: &Tree) -> Layout {
        fn place(tree: &Tree, node: usize, nodes: &mut [f64], rows: &mut f64) {
            let edges = &tree.nodes[node].edges;
            for edge in edges {
                place(tree, edge.to, nodes, rows);
            }
            nodes[node] = match edges.first().zip(edges.last()) {
                Some((first, last)) => nodes[first.to].midpoint(nodes[last.to]),
                None => std::mem::replace(rows, *rows + 1.0),
            };
        }
        let (mut nodes, mut rows) = (vec![0.0; tree.nodes.len()], 0.0);
        place(tree, 0, &mut nodes, &mut rows);
        let labels =
            tree.nodes.iter().map(|node| node.edges.iter().map(|edge| nodes[edge.to]).collect());
        Layout { labels: labels.collect(), nodes, rows }
    }

    /// The nodes of a level share the height, each with its labels stacked beside it.
    fn by_level(tree: &Tree) -> Layout {
        let height = |edges: usize| edges.max(1) as f64;
        let levels = || tree.nodes.chunk_by(|left, right| left.depth == right.depth);
        let needs = levels().map(|level| level.iter().map(|node| height(node.edges.len())).sum());
        let needs: Vec<f64> = needs.collect();
        let rows = needs.iter().copied().fold(1.0, f64::max);
        let mut layout = Layout { nodes: Vec::new(), labels: Vec::new(), rows };
        for (level, need) in levels().zip(needs) {
            let gap = (rows - need) / level.len() as f64;
            let mut top = gap / 2.0;
            for node in level {
                let own = height(node.edges.len());
                layout.nodes.push(top + (own - 1.0) / 2.0);
                layout.labels.push((0..node.edges.len()).map(|edge| top + edge as f64).collect());
                top += own + gap;
            }
        }
        layout
    }
}
