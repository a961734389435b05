# A secret's rotation and the capacity providers of counted clusters become resources.

resource "aws_secretsmanager_secret" "key" {
  name                = "key"
  rotation_lambda_arn = "arn:aws:lambda:us-east-1:123456789012:function:rotate"

  rotation_rules {
    automatically_after_days = 30
  }
}

resource "aws_ecs_cluster" "workers" {
  count = 2

  name               = "workers-${count.index}"
  capacity_providers = ["FARGATE"]
}
