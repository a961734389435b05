variable "in_vpc" {
  type    = bool
  default = null
}

variable "tags" {
  type    = list(map(string))
  default = []
}

provider "aws" {
  version                  = "~> 5.0"
  s3_use_path_style        = true
  shared_credentials_files = compact(["credentials"])

  assume_role {
    role_arn = "arn:aws:iam::123456789012:role/deploy"
    duration = "900s"
  }
}

# tfmod-todo(aws-v5-changes): `alb_target_group_arn` is now `lb_target_group_arn`
#   Also, the plan creates this attachment again. That attaches a target group which is attached already, and
#   changes nothing in AWS. Then delete this comment.
resource "aws_autoscaling_attachment" "web" {
  autoscaling_group_name = "web"
  lb_target_group_arn    = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:targetgroup/a/1"
}

resource "aws_autoscaling_group" "listed" {
  min_size             = 1
  max_size             = 2
  launch_configuration = "pool"

  tag {
    key                 = "Name" # shown in the console
    value               = "listed"
    propagate_at_launch = true
  }

  tag {
    key                 = "Team"
    value               = "web"
    propagate_at_launch = false
  }

  lifecycle {
    ignore_changes = [tag]
  }
}

resource "aws_autoscaling_group" "computed" {
  min_size             = 1
  max_size             = 2
  launch_configuration = "pool"

  dynamic "tag" {
    for_each = concat(
      # Every pool has a name.
      [{ key = "Name", value = "computed", propagate_at_launch = true }],
      var.tags,
    )

    content {
      key                 = tag.value.key
      propagate_at_launch = tag.value.propagate_at_launch
      value               = tag.value.value
    }
  }
}

resource "aws_db_instance" "main" {
  instance_class = "db.t3.micro"
  db_name        = "shop"
}

resource "aws_db_instance" "replica" {
  instance_class      = "db.t3.micro"
  replicate_source_db = aws_db_instance.main.identifier
}

resource "aws_eip" "yes" {
  domain = "vpc"
}

resource "aws_eip" "no" {
}

resource "aws_eip" "maybe" {
  domain = coalesce(var.in_vpc, false) ? "vpc" : null
}

resource "aws_elasticache_replication_group" "cache" {
  replication_group_id    = "cache"
  description             = "Sessions"
  num_node_groups         = 2
  replicas_per_node_group = 1
}

resource "aws_elasticache_replication_group" "plain" {
  replication_group_id        = "plain"
  description                 = "Queues"
  num_cache_clusters          = 2
  preferred_cache_cluster_azs = ["eu-west-1a", "eu-west-1b"]
}

data "aws_iam_policy_document" "all" {
  source_policy_documents = compact([jsonencode({ Statement = [] })])
  override_policy_documents = compact([<<-EOT
    {"Statement": []}
  EOT
  ])
}

resource "aws_kinesis_firehose_delivery_stream" "to_s3" {
  name        = "to-s3"
  destination = "extended_s3"

  extended_s3_configuration {
    role_arn       = "arn:aws:iam::123456789012:role/stream"
    bucket_arn     = "arn:aws:s3:::stream"
    buffering_size = 10
  }
}

resource "aws_kinesis_firehose_delivery_stream" "to_splunk" {
  name        = "to-splunk"
  destination = "splunk"

  splunk_configuration {
    hec_endpoint = "https://splunk.example.com"

    s3_configuration {
      role_arn           = "arn:aws:iam::123456789012:role/stream"
      bucket_arn         = "arn:aws:s3:::stream"
      buffering_interval = 400
    }
  }
}

resource "aws_msk_cluster" "events" {
  cluster_name           = "events"
  kafka_version          = "3.2.0"
  number_of_broker_nodes = 2

  broker_node_group_info {
    instance_type   = "kafka.m5.large"
    client_subnets  = toset(data.aws_subnets.inner.ids)
    security_groups = ["sg-1"]

    storage_info {
      ebs_storage_info {
        volume_size = 100
      }
    }
  }
}

data "aws_subnets" "inner" {
  # ours

  filter {
    name   = "tag:Tier"
    values = ["inner"]
  }

  filter {
    name   = "vpc-id"
    values = [aws_vpc.main.id]
  }
}

data "aws_subnets" "peers" {
  count = 2

  filter {
    name   = "vpc-id"
    values = ["vpc-${count.index}"]
  }
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

output "reads" {
  value = [
    aws_autoscaling_group.computed.tag,
    aws_db_instance.main.db_name,
    !(aws_eip.yes.domain == "vpc"),
    flatten([for it in data.aws_subnets.peers[*].ids : toset(it)]),
  ]
}
