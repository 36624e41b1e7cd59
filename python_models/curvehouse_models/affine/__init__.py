"""An arbitrage-free term structure with unspanned latent risks, reconstructed from arXiv:2205.00098."""
