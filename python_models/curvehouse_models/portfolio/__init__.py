"""The price, risk and return of fixed-rate government bonds on a zero curve."""
