variable "in_vpc" {
  type    = bool
  default = null
}

variable "tags" {
  type    = list(map(string))
  default = []
}

provider "aws" {
  version                 = "~> 4.60"
  s3_force_path_style     = true
  shared_credentials_file = "credentials"
  skip_get_ec2_platforms  = true

  assume_role {
    role_arn         = "arn:aws:iam::123456789012:role/deploy"
    duration_seconds = 900
  }
}

resource "aws_autoscaling_attachment" "web" {
  autoscaling_group_name = "web"
  alb_target_group_arn   = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:targetgroup/a/1"
}

resource "aws_autoscaling_group" "listed" {
  min_size             = 1
  max_size             = 2
  launch_configuration = "pool"
  tags = [
    {
      key                 = "Name" # shown in the console
      value               = "listed"
      propagate_at_launch = true
    },
    { "key" = "Team", "value" = "web", "propagate_at_launch" = false },
  ]

  lifecycle {
    ignore_changes = [tags]
  }
}

resource "aws_autoscaling_group" "computed" {
  min_size             = 1
  max_size             = 2
  launch_configuration = "pool"

  tags = concat(
    # Every pool has a name.
    [{ key = "Name", value = "computed", propagate_at_launch = true }],
    var.tags,
  )
}

resource "aws_db_instance" "main" {
  instance_class = "db.t3.micro"
  name           = "shop"
}

resource "aws_db_instance" "replica" {
  instance_class      = "db.t3.micro"
  replicate_source_db = aws_db_instance.main.id
}

resource "aws_eip" "yes" {
  vpc = true
}

resource "aws_eip" "no" {
  vpc = false
}

resource "aws_eip" "maybe" {
  vpc = var.in_vpc
}

resource "aws_elasticache_replication_group" "cache" {
  replication_group_id          = "cache"
  replication_group_description = "Sessions"

  cluster_mode {
    num_node_groups         = 2
    replicas_per_node_group = 1
  }
}

resource "aws_elasticache_replication_group" "plain" {
  replication_group_id          = "plain"
  replication_group_description = "Queues"
  number_cache_clusters         = 2
  availability_zones            = ["eu-west-1a", "eu-west-1b"]
}

data "aws_iam_policy_document" "all" {
  source_json   = jsonencode({ Statement = [] })
  override_json = <<-EOT
    {"Statement": []}
  EOT
}

resource "aws_kinesis_firehose_delivery_stream" "to_s3" {
  name        = "to-s3"
  destination = "s3"

  s3_configuration {
    role_arn    = "arn:aws:iam::123456789012:role/stream"
    bucket_arn  = "arn:aws:s3:::stream"
    buffer_size = 10
  }
}

resource "aws_kinesis_firehose_delivery_stream" "to_splunk" {
  name        = "to-splunk"
  destination = "splunk"

  s3_configuration {
    role_arn        = "arn:aws:iam::123456789012:role/stream"
    bucket_arn      = "arn:aws:s3:::stream"
    buffer_interval = 400
  }

  splunk_configuration {
    hec_endpoint = "https://splunk.example.com"
  }
}

resource "aws_msk_cluster" "events" {
  cluster_name           = "events"
  kafka_version          = "3.2.0"
  number_of_broker_nodes = 2

  broker_node_group_info {
    instance_type   = "kafka.m5.large"
    client_subnets  = data.aws_subnet_ids.inner.ids
    security_groups = ["sg-1"]
    ebs_volume_size = 100
  }
}

data "aws_subnet_ids" "inner" {
  vpc_id = aws_vpc.main.id # ours

  filter {
    name   = "tag:Tier"
    values = ["inner"]
  }
}

data "aws_subnet_ids" "peers" {
  count  = 2
  vpc_id = "vpc-${count.index}"
}

resource "aws_vpc" "main" {
  cidr_block                     = "10.0.0.0/16"
  enable_classiclink             = false
  enable_classiclink_dns_support = false
}

output "reads" {
  value = [
    aws_autoscaling_group.computed.tags,
    aws_db_instance.main.name,
    !aws_eip.yes.vpc,
    flatten(data.aws_subnet_ids.peers[*].ids),
  ]
}
