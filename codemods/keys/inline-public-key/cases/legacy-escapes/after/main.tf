resource "aws_key_pair" "odd" {
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJtvT6foGpwP8OrNnpyss4cbKPYQunA5s1vBoqA/DH92 $${who} \u0025{x} ${"$"}$ ${"$"}{"
}
