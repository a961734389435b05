resource "aws_key_pair" "call" {
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJtvT6foGpwP8OrNnpyss4cbKPYQunA5s1vBoqA/DH92 deploy@example.test" # rotated yearly
}

resource "aws_key_pair" "interpolated" {
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJtvT6foGpwP8OrNnpyss4cbKPYQunA5s1vBoqA/DH92 \"$${who}\" %%{x} C:\\keys"
}

resource "aws_key_pair" "rfc_4716" {
  public_key = "---- BEGIN SSH2 PUBLIC KEY ----\nComment: \"deploy\"\nAAAAC3NzaC1lZDI1NTE5AAAAIJtvT6foGpwP8OrNnpyss4cbKPYQunA5s1vBoqA/DH92\n---- END SSH2 PUBLIC KEY ----"
}

resource "acme_key" "keeps_the_line_end" {
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJtvT6foGpwP8OrNnpyss4cbKPYQunA5s1vBoqA/DH92 deploy@example.test\n"
}

resource "acme_key" "chomped" {
  public_key = "deploy:ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJtvT6foGpwP8OrNnpyss4cbKPYQunA5s1vBoqA/DH92 deploy@example.test"
}
