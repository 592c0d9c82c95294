//! Proving that not even fractions of the options make a cover, as when pigeons outnumber holes.
//!
//! Every option starts with a *share* of 1. Item by item, the shares of its options are divided
//! by their sum (Sinkhorn's scaling). A cover has one option of that item, so the product of its
//! shares is divided by the same sum, and is known without knowing the cover. No share exceeds 1,
//! so if the product does, there is no cover. Given time, that happens whenever the linear program
//! has no solution.

/// Shares stop here rather than underflow. Raising one only raises a cover's product.
const LEAST_SHARE: f64 = 1e-100;
/// Far more than rounding could add to the product's logarithm.
const MARGIN: f64 = 1e-3;

/// Options of which a cover has from `least` to `most`.
pub struct Group {
    pub options: Vec<usize>,
    pub least: usize,
    pub most: usize,
}

pub struct Scaling {
    shares: Vec<f64>,
    /// The logarithm of the product of any cover's shares is at least this.
    log_product: f64,
    /// It gives up once a proof is this many passes away, at the pace of the last.
    patience: f64,
    /// The entries visited, or `u64::MAX` once it has given up.
    work: u64,
}

impl Scaling {
    pub fn new(options: usize, patience: f64) -> Self {
        Self {
            shares: vec![1.0; options],
            log_product: 0.0,
            patience,
            work: 0,
        }
    }

    /// Goes on until its work reaches `deadline`. Returns whether it has proved that there is no
    /// cover.
    pub fn refute(&mut self, groups: &[Group], deadline: u64) -> bool {
        while self.work < deadline && self.log_product < MARGIN {
            let before = self.log_product;
            for Group { options, least, .. } in groups.iter().filter(|group| group.most == 1) {
                let sum: f64 = options.iter().map(|&option| self.shares[option]).sum();
                if *least == 1 || sum > 1.0 {
                    self.log_product -= sum.ln();
                    for &option in options {
                        self.shares[option] = (self.shares[option] / sum).max(LEAST_SHARE);
                    }
                }
                self.work += options.len() as u64;
            }
            if (self.log_product - before).abs() * self.patience < MARGIN - self.log_product {
                self.work = u64::MAX;
            }
        }
        self.log_product >= MARGIN
    }
}
