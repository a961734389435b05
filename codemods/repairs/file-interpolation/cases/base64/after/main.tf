resource "aws_instance" "text" {
  ami              = "ami-1"
  user_data_base64 = base64encode(file("boot.sh"))
}

resource "aws_launch_configuration" "binary" {
  user_data_base64 = filebase64("boot.gz")
}

resource "aws_launch_template" "keeps_its_name" {
  user_data = base64encode(file("boot.sh"))
}

resource "aws_launch_template" "encoded" {
  user_data = base64encode(file("boot.sh"))
}

resource "aws_launch_template" "encoded_on_disk" {
  user_data = file("boot.b64")
}

resource "aws_iam_policy" "takes_text" {
  policy = file("boot.sh")
}
