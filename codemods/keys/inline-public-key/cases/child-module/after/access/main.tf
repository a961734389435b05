resource "aws_key_pair" "from_root" {
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJtvT6foGpwP8OrNnpyss4cbKPYQunA5s1vBoqA/DH92 root"
}

resource "aws_key_pair" "from_child" {
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJtvT6foGpwP8OrNnpyss4cbKPYQunA5s1vBoqA/DH92 child"
}
